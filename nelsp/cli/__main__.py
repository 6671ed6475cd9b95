from nelsp.cli import main

main()
