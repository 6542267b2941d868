"""The full-screen front end. A key goes terminal -> keys -> screen -> game -> view -> terminal."""
