from sixes_client.cli import main

raise SystemExit(main())
