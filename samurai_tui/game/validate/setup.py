from samurai_tui.game.setup_checks import check_setup as check_setup
