from qgplatform.cli import main

raise SystemExit(main())
