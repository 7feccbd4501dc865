from rolloff.cli.main import main

main()
