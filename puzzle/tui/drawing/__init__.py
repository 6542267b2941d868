"""What a frame holds, and how a board, its bars and its panel are drawn into one."""
