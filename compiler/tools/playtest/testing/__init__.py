"""`test` blocks: `notation` reads them, `runner` runs them, and `moment` writes one."""
