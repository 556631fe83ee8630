from pathlab.cli import main

main()
