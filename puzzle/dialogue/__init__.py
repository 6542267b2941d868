"""The line-mode front end, for screen readers, scripts and bare terminals."""
