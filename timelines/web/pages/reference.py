"""The API's description as a page, since the usual viewers load scripts from other hosts."""

from fastapi import APIRouter, Request, Response

from timelines.web.rendering import render

router = APIRouter()


@router.get("/api/v1/docs")
def reference(request: Request) -> Response:
    description = request.app.openapi()
    areas: dict[str, list[dict[str, object]]] = {}
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            route = {**operation, "path": path, "method": method.upper()}
            areas.setdefault(operation["tags"][0], []).append(route)
    return render(request, "reference.html", areas=areas, description=description)
