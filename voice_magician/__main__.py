from voice_magician.cli.main import main

main()
