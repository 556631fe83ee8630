"""State in, picture out. Everything is drawn by matplotlib, and nothing here knows a widget."""
