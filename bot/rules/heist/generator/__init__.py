"""Random heists: laid out, dressed from a setting, and tuned by simulated crews."""
