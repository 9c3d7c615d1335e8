from sixes_server.cli import main

raise SystemExit(main())
