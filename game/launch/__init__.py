"""Starting from a checkout. It runs before the packages are installed, so it needs none of them."""
