from pyvw_cli.main import main

main()
