"""The first page, and the ways to start a tournament."""

from hashlib import sha256

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from middleground.app.access.accounts import organised_by
from middleground.app.tournaments.catalogue import summaries
from middleground.web.console_request import signed_in
from middleground.web.forms.starting import Starting, Verified
from middleground.web.pages.submitting import form_page

PER_PAGE = 50


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    others, own = summaries().filter(practice=False), None
    if request.user.is_authenticated:
        own = organised_by(signed_in(request))
        others = others.exclude(pk__in=own.values("pk"))
    context = {
        "own": None if own is None else Paginator(own, PER_PAGE).get_page(request.GET.get("own")),
        "others": Paginator(others, PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "home.html", context)


@login_required
def start(request: HttpRequest, kind: type[Starting]) -> HttpResponse:
    def begin(form: Starting) -> HttpResponse:
        # What is confirmed is what was previewed: any change to the form is previewed again.
        seen = sha256(repr(sorted(form.cleaned_data.items())).encode()).hexdigest()
        preview = None if request.POST.get("seen") == seen else form.preview()
        if preview:
            return render(request, "form.html", {"form": form, "preview": preview, "seen": seen})
        started = form.start(signed_in(request))
        if isinstance(started, Verified):
            messages.success(request, started.message)
            return redirect(request.path)
        return redirect(reverse("today", args=[started]) + form.then())

    return form_page(request, kind, begin)
