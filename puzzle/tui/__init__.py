"""The full-screen front end. A key goes terminal -> keys -> screen -> view -> terminal."""
