import asyncio

import pytest

from samurai_tui.text.language import _, language, language_scope, locale_language, set_language


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANGUAGE": "es:pt_BR"}, "pt-BR"),
        ({"LANGUAGE": "es:en_GB:pt"}, "en"),
        ({"LANGUAGE": "::PT-br", "LANG": "en_US.UTF-8"}, "pt-BR"),
        ({"LANGUAGE": "es:fr"}, "en"),
        ({"LANGUAGE": "", "LC_ALL": "pt_PT@euro"}, "pt-BR"),
        ({"LANG": "Portuguese_Brazil.1252"}, "pt-BR"),
        ({"LANG": "ptx_XX"}, "en"),
    ],
)
def test_the_locale_is_a_list_of_preferences(monkeypatch, variables, expected):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert locale_language() == expected


async def test_two_tasks_speak_their_own_languages():
    async def word(code):
        with language_scope(code):
            await asyncio.sleep(0)
            return await asyncio.to_thread(_, "Food")

    assert await asyncio.gather(word("pt-BR"), word("en")) == ["Comida", "Food"]
    assert language() == "en"


async def test_a_change_reaches_the_tasks_of_its_scope():
    async def later():
        return _("Food")

    task = asyncio.create_task(later())
    set_language("pt-BR")
    assert await task == "Comida"
