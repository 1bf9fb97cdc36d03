//! The options that give each side its orders.

use clap::Args;

use crate::battle::{BattleRole, KeptRange, Priority, Stance, StandingOrders, StartPlace, Withdrawal};
use crate::cli::one_of;

#[derive(Args)]
#[command(next_help_heading = "Orders")]
pub struct OrderArgs {
    /// The part that blue's units play in the battle
    #[arg(long, value_name = "ROLE", default_value = "line", ignore_case = true, value_parser = one_of(BattleRole::ALL, BattleRole::name))]
    blue_role: BattleRole,
    /// The same for red
    #[arg(long, value_name = "ROLE", default_value = "line", ignore_case = true, value_parser = one_of(BattleRole::ALL, BattleRole::name))]
    red_role: BattleRole,
    /// How much damage blue's units risk in order to deal some
    #[arg(long, value_name = "STANCE", default_value = "balanced", ignore_case = true, value_parser = one_of(Stance::ALL, Stance::name))]
    blue_stance: Stance,
    /// The same for red
    #[arg(long, value_name = "STANCE", default_value = "balanced", ignore_case = true, value_parser = one_of(Stance::ALL, Stance::name))]
    red_stance: Stance,
    /// Where along their edge blue's units start
    #[arg(long, value_name = "PLACE", default_value = "together", ignore_case = true, value_parser = one_of(StartPlace::ALL, StartPlace::name))]
    blue_start: StartPlace,
    /// The same for red
    #[arg(long, value_name = "PLACE", default_value = "together", ignore_case = true, value_parser = one_of(StartPlace::ALL, StartPlace::name))]
    red_start: StartPlace,
    /// The kind of enemy that blue's units go for first
    #[arg(long, value_name = "ENEMY", default_value = "any", ignore_case = true, value_parser = one_of(Priority::ALL, Priority::name))]
    blue_priority: Priority,
    /// The same for red
    #[arg(long, value_name = "ENEMY", default_value = "any", ignore_case = true, value_parser = one_of(Priority::ALL, Priority::name))]
    red_priority: Priority,
    /// How far from the nearest enemy blue's units try to stay
    #[arg(long, value_name = "RANGE", default_value = "any", ignore_case = true, value_parser = one_of(KeptRange::ALL, KeptRange::name))]
    blue_range: KeptRange,
    /// The same for red
    #[arg(long, value_name = "RANGE", default_value = "any", ignore_case = true, value_parser = one_of(KeptRange::ALL, KeptRange::name))]
    red_range: KeptRange,
    /// When blue's units leave the field
    #[arg(long, value_name = "WHEN", default_value = "never", ignore_case = true, value_parser = one_of(Withdrawal::ALL, Withdrawal::name))]
    blue_withdraw: Withdrawal,
    /// The same for red
    #[arg(long, value_name = "WHEN", default_value = "never", ignore_case = true, value_parser = one_of(Withdrawal::ALL, Withdrawal::name))]
    red_withdraw: Withdrawal,
    /// Blue's units try to leave enemy machines fit to be repaired
    #[arg(long)]
    blue_take_salvage: bool,
    /// The same for red
    #[arg(long)]
    red_take_salvage: bool,
}

impl OrderArgs {
    pub fn blue(&self) -> StandingOrders {
        StandingOrders {
            role: self.blue_role,
            stance: self.blue_stance,
            start: self.blue_start,
            priority: self.blue_priority,
            range: self.blue_range,
            withdrawal: self.blue_withdraw,
            takes_salvage: self.blue_take_salvage,
            ..StandingOrders::TO_THE_END
        }
    }

    pub fn red(&self) -> StandingOrders {
        StandingOrders {
            role: self.red_role,
            stance: self.red_stance,
            start: self.red_start,
            priority: self.red_priority,
            range: self.red_range,
            withdrawal: self.red_withdraw,
            takes_salvage: self.red_take_salvage,
            ..StandingOrders::TO_THE_END
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct CommandLine {
        #[command(flatten)]
        orders: OrderArgs,
    }

    fn parsed(options: &str) -> Result<[StandingOrders; 2], clap::Error> {
        let words = std::iter::once("battle").chain(options.split_whitespace());
        let CommandLine { orders } = CommandLine::try_parse_from(words)?;
        Ok([orders.blue(), orders.red()])
    }

    #[test]
    fn each_option_reaches_its_own_side_alone() {
        let options = "--blue-role Fire-Support --blue-stance cautious --blue-start high-ground \
            --blue-priority long-range --blue-range medium --blue-withdraw early --blue-take-salvage";
        let given = StandingOrders {
            role: BattleRole::FireSupport,
            stance: Stance::Cautious,
            start: StartPlace::HighGround,
            priority: Priority::LongRange,
            range: KeptRange::Medium,
            withdrawal: Withdrawal::Early,
            takes_salvage: true,
            ..StandingOrders::TO_THE_END
        };
        let usual = StandingOrders::TO_THE_END;
        assert_eq!(parsed(options).unwrap(), [given, usual]);
        assert_eq!(parsed(&options.replace("blue", "red")).unwrap(), [usual, given]);
        let refusal = parsed("--red-role sniper").unwrap_err().to_string();
        assert!(refusal.contains("line, assault, hold"), "{refusal}");
    }
}
