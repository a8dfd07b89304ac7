"""One script per trick, with its patter beside it."""
