"""What people write on a sheet themselves: score pads, and corrections to online matches."""
