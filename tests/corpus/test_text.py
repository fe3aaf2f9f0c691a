from lexapp.corpus.text import Text, Token


def tokens(sentence):
    return [
        Token(word, word.lower(), "X", "", "", f"{word} ", at - 1) for at, word in enumerate(sentence.split())
    ]


def test_joined_and_stored_text_keeps_every_sentence(tmp_path):
    sentences = [tokens("The cat"), [], tokens("the dog and The cat"), tokens("dog")]
    parts = [Text.from_sentences("en", part) for part in (sentences[:2], [], sentences[2:])]
    Text.concatenate(parts).save(tmp_path / "text")
    text = Text.open(tmp_path / "text")
    assert [text.sentence(index) for index in range(len(text))] == sentences
    assert len(text.types) == 5
    assert text.printed(2) == "the dog and The cat"
    assert text.sentence_of([0, 2, 7]).tolist() == [0, 2, 3]
