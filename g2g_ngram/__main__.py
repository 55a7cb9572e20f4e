"""`python -m g2g_ngram` is `g2g`."""

from g2g_ngram.cli.main import main

if __name__ == "__main__":
    main()
