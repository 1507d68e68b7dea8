"""The pages that a table asks for. Each is imported when it is first opened, so that a game starts sooner."""

from collections.abc import Callable

from textual.screen import Screen

from samurai_tui.table.display import Page
from samurai_tui.table.table import Table


def page_for(table: Table, page: Page, play_again: Callable[[], object] | None) -> Screen[None]:
    board, scene = table.board, table.display.scene
    if page.kind == "boards":
        from samurai_tui.ui.pages.scores.boards import BoardsScreen

        return BoardsScreen(board, scene)
    if page.kind == "chronicle":
        from samurai_tui.ui.pages.chronicle import ChronicleScreen

        return ChronicleScreen(board, scene.log, scene.fresh_from)
    if page.record:
        from samurai_tui.ui.pages.scores.results import ResultsScreen

        return ResultsScreen(page.record, table.info.houses, play_again)
    from samurai_tui.text.story.destiny import last_card
    from samurai_tui.text.story.score_sheets import destiny_sheet, era_sheet, projected_sheets
    from samurai_tui.ui.pages.scores.score_sheet import ScoreSheetScreen

    if page.kind == "score":
        return ScoreSheetScreen(board, projected_sheets(board, scene.view))
    if page.scored:
        return ScoreSheetScreen(board, [era_sheet(board, scene.view, page.scored)], read_out=True)
    return ScoreSheetScreen(board, [destiny_sheet(board, scene.view, last_card(scene.log))], read_out=True)
