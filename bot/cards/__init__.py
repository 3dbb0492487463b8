"""What people see: views in; components, words and pictures out."""
