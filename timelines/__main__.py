from timelines.cli import main

main()
