"""The numpy model: rules, cells, patterns, and the engines that step them."""
