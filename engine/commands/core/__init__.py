"""What every command goes through or shares. A request starts in `requests`."""
