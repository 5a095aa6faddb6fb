"""From drawn cards to files: sheets, pictures, play aids and Tabletop Simulator."""
