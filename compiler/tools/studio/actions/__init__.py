"""What the page can ask for and get at once, by name."""

from cardc.compiler.tools.studio.actions.cards import CardActions
from cardc.compiler.tools.studio.actions.files import FileActions
from cardc.compiler.tools.studio.actions.table import TableActions
from cardc.compiler.tools.studio.editing import Editor
from cardc.compiler.tools.studio.messages import Action
from cardc.compiler.tools.studio.workspace import Workspace


def actions_of(workspace: Workspace) -> dict[str, Action]:
    editor = Editor(workspace)
    groups = (kind(workspace, editor) for kind in (CardActions, FileActions, TableActions))
    return {name: action for group in groups for name, action in group.by_name().items()}
