"""What several rule sets can build on."""
