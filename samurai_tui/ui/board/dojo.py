from samurai_tui.ui.board.panels.dojo import DojoWidget as DojoWidget
