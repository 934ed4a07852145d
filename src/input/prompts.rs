//! Tells the player what the controls do, from the table that decides it.

use super::action::{Action, Direction};
use super::bindings::Bindings;
use super::context::InputContext;
use super::control::Control;
use super::devices::Controller;

/// One line of a controller's label, or of the figures at the hand.
#[derive(Clone, Debug, PartialEq)]
pub struct LabelLine {
    pub name: &'static str,
    pub text: String,
}

/// The tool's own words for the two actions that work it.
#[derive(Clone, Copy)]
pub struct ToolLabels {
    pub select: &'static str,
    pub adjust: Option<&'static str>,
}

impl Bindings {
    /// The key or the part of the mouse that does something.
    pub fn desktop_control(&self, action: Action) -> Option<Control> {
        let controls = self.rows().iter().filter(|row| row.action == action).map(|row| row.control);
        controls.into_iter().find(|control| !control.is_on_controller())
    }

    /// Replaces each action in braces with its control: `{Undo}` becomes `Ctrl+Z`, and `{Move}`
    /// or `{Pan}` the four keys. A sentence that starts with one starts with a capital.
    pub fn fill(&self, template: &str) -> String {
        let mut text = String::with_capacity(template.len());
        let mut rest = template;
        while let Some((before, after)) = rest.split_once('{')
            && let Some((placeholder, after)) = after.split_once('}')
        {
            text.push_str(before);
            let mut name =
                self.name_of(placeholder).unwrap_or_else(|| format!("{{{placeholder}}}"));
            if (text.is_empty() || text.ends_with(". "))
                && let Some(initial) = name.get_mut(..1)
            {
                initial.make_ascii_uppercase();
            }
            text.push_str(&name);
            rest = after;
        }
        text + rest
    }

    fn name_of(&self, placeholder: &str) -> Option<String> {
        let name = |action| Some(self.desktop_control(action)?.to_string());
        let four_ways = |action: fn(Direction) -> Action| {
            let ways = [Direction::Forward, Direction::Left, Direction::Back, Direction::Right];
            ways.into_iter().map(action).map(name).collect()
        };
        match placeholder {
            "Move" => four_ways(Action::Move),
            "Pan" => four_ways(Action::Pan),
            _ => name(ron::from_str(placeholder).ok()?),
        }
    }

    /// What each of the buttons that a controller has does now.
    pub fn label(
        &self,
        controller: &Controller,
        context: &InputContext,
        tool: ToolLabels,
    ) -> Vec<LabelLine> {
        let names = controller.names;
        let is_bare = controller.skeleton.is_some();
        let buttons = [
            (Control::Trigger, Some(if is_bare { "Pinch" } else { "Trigger" })),
            (Control::Grip, controller.grab.map(|_| if is_bare { "Fist" } else { "Grip" })),
            (Control::Stick, controller.stick.map(|_| names.stick)),
            (Control::ShortcutButton, controller.shortcut.map(|_| names.shortcut)),
            (Control::MenuButton, controller.menu.map(|_| names.menu)),
        ];
        let line = |(control, name): (Control, Option<&'static str>)| {
            let binding = self.find(control, context)?;
            let text = match binding.action {
                Action::Select => tool.select,
                Action::Adjust => tool.adjust?,
                _ => binding.label,
            };
            Some(LabelLine { name: name?, text: text.into() }).filter(|_| !text.is_empty())
        };
        buttons.into_iter().filter_map(line).collect()
    }
}
