"""English to logical forms: tokens, words, the grammar, the parser and discourse."""
