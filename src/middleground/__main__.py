from middleground.cli import main

main()
