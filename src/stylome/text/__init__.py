"""Characters to tokens: normalising, the one tokeniser and exact counting."""
