from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from evaluation.reports.frames.mapping import frame_names, framenet_frames, map_frames, mapped_project_for
from lexapp.accounts.visitors import user_of
from lexapp.errors import InputError
from lexapp.projects.access import READERS


@require_http_methods(["GET", "HEAD", "POST"])
def edit_mapping(request: HttpRequest, project_id: int) -> HttpResponse:
    project = mapped_project_for(user_of(request), project_id, READERS)
    if request.method == "POST":
        name, frame = (request.POST.get(field, "").strip() for field in ("name", "frame"))
        try:
            map_frames(user_of(request), project, {name: frame})
        except InputError as error:
            messages.error(request, str(error))
        else:
            done = f"is now scored as {project.frame_mapping[name]}" if frame else "has lost your mapping"
            messages.success(request, f"{name} {done}.")
        return redirect("frame_mapping", project.id)
    names = frame_names(project)
    context = {
        "project": project,
        "frames": framenet_frames(project),
        "lists": {
            "Unmatched frames": [each for each in names if not each.frame],
            "Frames scored under another name": [each for each in names if each.frame],
        },
    }
    return render(request, "reports/frame_mapping.html", context)
