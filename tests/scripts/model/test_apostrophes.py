from scripts.model.apostrophes import without_apostrophes
from scripts.model.message import Message


def test_only_messages_that_change_are_copied_and_they_keep_their_labels():
    messages = [Message("j'attends l’agent", -1, 0), Message("très bien", 1)]
    assert without_apostrophes(messages) == [Message("jattends lagent", -1, 0)]
