"""One folder a trick. Each gives its description as TRICK, and nothing else imports it."""
