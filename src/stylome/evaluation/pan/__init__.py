"""The folders, answer files and scores of PAN's shared tasks. Only functions named for it open a truth."""
