"""The editor's server in this process, with builds only when a test asks for one."""

import json
import uuid
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

from werkzeug import Request
from werkzeug.test import Client

from sitegen.build.reporting import Options
from sitegen.editor.builder import refresh
from sitegen.editor.messages import Order
from sitegen.editor.routes import Routes
from sitegen.editor.session import Session
from sitegen.running import workspace
from tests.courses import lecture_json


class Threads(ThreadPoolExecutor):
    def separate(self):
        pass


def build(course, wanted=()):
    with patch.object(workspace, "Workers", Threads):
        refresh(Order(course, Options(), (), wanted), lambda message: None)


class Desk:
    def __init__(self, course):
        self.course = course
        self.reopen()

    def reopen(self):
        self.client = Client(Request.application(Routes(Session(self.course, Options()), "token").respond))

    def build(self, *wanted):
        build(self.course, wanted)
        self.reopen()

    def page(self, path):
        response = self.client.get(f"/token/{path}")
        assert response.status_code == 200, response.text
        return response.text

    def get(self, path):
        return json.loads(self.page(f"api/{path}"))

    def post(self, path, status=200, **fields):
        response = self.client.post(f"/token/api/{path}", json={"id": uuid.uuid4().hex} | fields)
        assert response.status_code == status, response.text
        return response.json

    def edit(self, op, lecture="a", status=200, **fields):
        reply = self.post("edit", status, op=op, lecture=lecture, **fields)
        return reply["lecture"] if status == 200 else reply["error"]

    def place(self, text, lecture="a"):
        return place(self.get(f"lectures/{lecture}"), text)

    def correct(self, was, text, lecture="a"):
        return self.edit("words", lecture, **self.place(was, lecture), text=text)

    def index(self):
        return {entry["term"]: entry for entry in self.get("index")["entries"]}

    def file(self, name):
        return (self.course / name).read_text()

    def corrections(self, lecture="a"):
        """Without their times."""
        lines = self.file(f"{lecture}.corrections.txt").splitlines()
        return [line.partition(" ")[2] for line in lines if not line.startswith("#")]

    def previewed(self, lecture="a"):
        return json.loads(self.page(f"preview/lectures/{lecture}/lecture.json"))

    def built(self, lecture="a"):
        return lecture_json(self.course, lecture)


def place(lecture, text):
    """Where a lecture's view first has these words."""
    size = len(text.split())
    runs = (s["words"][at : at + size] for s in lecture["sentences"] for at in range(len(s["words"])))
    run = next(run for run in runs if "".join(word[2] for word in run).strip() == text)
    return {"start": run[0][0], "end": run[-1][1], "was": text}


def said(lecture):
    """Of the editor's view, or of the site's record."""
    sentences = lecture["sentences"]
    return " ".join(s.get("text") or "".join(word[2] for word in s["words"]).strip() for s in sentences)


def titles(lecture):
    return [chapter["title"] for chapter in lecture["chapters"]]
