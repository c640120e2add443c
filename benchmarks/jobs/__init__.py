"""What every command, route, page, export, tool and Python function costs. It needs Linux."""
