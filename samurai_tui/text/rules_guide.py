from samurai_tui.text.rules_copy import commented_copy as commented_copy
