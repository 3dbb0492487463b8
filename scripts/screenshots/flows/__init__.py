"""Each file here is a flow, which `play(shoot)` plays. A new file needs listing nowhere."""
