"""Read, answer and score PAN's shared tasks. Only scoring and functions named `*_truth` open the truth."""
