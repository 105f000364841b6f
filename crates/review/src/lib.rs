//! Finds the mistakes in a game.
