"""Every edit that the page can ask for."""

from sitegen.editor.operations import chapters, index, problems, removals, slides, transcript

AnyOperation = (
    transcript.Words
    | transcript.Confirm
    | transcript.FixEverywhere
    | transcript.Speaker
    | transcript.RenameSpeaker
    | chapters.ChapterTitle
    | chapters.ChapterMove
    | chapters.ChapterSplit
    | chapters.ChapterMerge
    | chapters.ChapterPart
    | chapters.ChapterKeyphrases
    | chapters.ChapterLevel
    | removals.Remove
    | removals.Restore
    | removals.AcceptPrivate
    | removals.Checked
    | slides.Slide
    | slides.SlideDrop
    | problems.Problem
    | index.IndexHide
    | index.IndexAdd
    | index.IndexRename
    | index.IndexMerge
    | index.IndexExplain
)
