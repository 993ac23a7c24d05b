TEXT = "'Ena mete+k+ ye'.\n\n¿Ke Tunu tso'?\n"


def test_tokenize_says_the_letters_and_joining_gives_the_text_back(reorderlab, tmp_path):
    (text := tmp_path / "text").write_text(TEXT, "utf-8")
    command, tokens = ["tokenize", text, "--language", "hch"], tmp_path / "tokens"
    done = reorderlab(*command)
    assert done.out == "'Ena mete+k+ ye' .\n\n¿ Ke Tunu tso' ?\n"
    assert "letters: ' +" in done.err
    for options in [], ["--fold"]:
        reorderlab(*command, *options, "--out", tokens)
        assert reorderlab(*command, *options, "--join", tokens).out == TEXT
    assert reorderlab(*command, "--letters", "'").out.startswith("'Ena mete + k + ye' .")
