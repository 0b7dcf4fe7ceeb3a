from multiword.cli import main

main()
