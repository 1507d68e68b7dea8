from samurai_tui.ui.board.panels.scores import InfluenceWidget as InfluenceWidget
from samurai_tui.ui.board.panels.scores import ScoresWidget as ScoresWidget
