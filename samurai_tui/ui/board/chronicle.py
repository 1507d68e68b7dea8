from samurai_tui.ui.board.panels.chronicle import Chronicle as Chronicle
