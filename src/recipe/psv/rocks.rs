//! Simulated rocks, each with an analysis and a polished stone value.
//!
//! The compositions start from published means. The PSV spans, and the trends within them, are model-labelled
//! estimates and not measurements.

use crate::quantity::Interval;
use crate::quantity::composition::{NON_DETECT_SHARE, close};
use crate::quantity::oxide::{
    self, AL2O3, CAO, CO2, DETECTION_LIMIT, FE2O3, K2O, MGO, MNO, NA2O, P2O5, SIO2, SO3, TIO2,
};
use crate::random::Random;

/// In the order of [`oxide::NAMES`].
pub type Oxides = [f64; 12];

const CALCITE: Oxides = [0.0, 0.0, 0.0, 0.0, 56.03, 0.0, 0.0, 0.0, 0.0, 0.0, 43.97, 0.0];
const DOLOMITE: Oxides = [0.0, 0.0, 0.0, 0.0, 30.41, 21.86, 0.0, 0.0, 0.0, 0.0, 47.73, 0.0];
/// Clarke's mean limestone.
const LIMESTONE: Oxides = [5.19, 0.81, 0.54, 0.06, 42.61, 7.90, 0.05, 0.33, 0.05, 0.04, 41.54, 0.05];
/// USGS W-2.
const DIABASE: Oxides = [52.68, 15.45, 10.83, 1.06, 10.86, 6.37, 2.20, 0.63, 0.17, 0.14, 0.1, 0.02];
/// GeoPT medians.
const ANDESITE: Oxides = [60.5, 17.5, 6.1, 0.85, 6.0, 3.2, 4.2, 1.2, 0.10, 0.17, 0.1, 0.02];
const GRANITE: Oxides = [69.1, 15.0, 2.7, 0.43, 1.8, 0.69, 3.8, 4.6, 0.04, 0.13, 0.2, 0.02];
/// Pettijohn's means.
const ORTHOQUARTZITE: Oxides = [95.4, 1.1, 0.6, 0.2, 1.6, 0.1, 0.1, 0.2, 0.02, 0.03, 1.1, 0.02];
const LITHIC_ARENITE: Oxides = [66.1, 8.1, 5.4, 0.3, 6.2, 2.4, 0.9, 1.3, 0.1, 0.1, 5.0, 0.05];
const IZUMI_WACKE: Oxides = [77.6, 12.0, 1.7, 0.28, 0.70, 0.41, 2.9, 3.0, 0.02, 0.07, 0.5, 0.02];
/// Model-labelled ends of the families, within the published limits.
const ALKALI_BASALT: Oxides = [44.5, 14.0, 13.0, 3.0, 10.0, 8.0, 3.2, 1.6, 0.19, 0.7, 0.2, 0.05];
const PALE_GABBRO: Oxides = [46.0, 21.0, 8.5, 0.8, 14.0, 6.0, 1.6, 0.2, 0.13, 0.06, 0.2, 0.05];
const PALE_GRANITE: Oxides = [75.5, 12.8, 1.6, 0.12, 0.5, 0.06, 4.0, 4.6, 0.04, 0.02, 0.1, 0.01];
const FLINT: Oxides = [99.0, 0.25, 0.15, 0.02, 0.2, 0.03, 0.04, 0.04, 0.01, 0.02, 0.15, 0.01];
const BAUXITE: Oxides = [9.0, 83.0, 3.2, 3.8, 0.3, 0.2, 0.06, 0.2, 0.02, 0.15, 0.05, 0.02];
const CORUNDUM: Oxides = [0.0, 100.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];

pub struct RockFamily {
    pub name: &'static str,
    psv: Interval,
    /// How many of every 100 simulated rocks are of this family.
    share: usize,
    /// Gives a composition and, from 0 to 1, where in the span that composition tends to lie.
    draw: fn(&mut Random) -> (Oxides, f64),
}

const fn family(
    name: &'static str,
    psv: [f64; 2],
    share: usize,
    draw: fn(&mut Random) -> (Oxides, f64),
) -> RockFamily {
    RockFamily { name, psv: Interval::new(psv[0], psv[1]), share, draw }
}

const NO_TREND: f64 = 0.5;
/// The first families are the carbonates.
const CARBONATES: usize = 2;

pub const FAMILIES: [RockFamily; 9] = [
    family("pure limestone", [33.0, 46.0], 14, |random| {
        let impurity = random.unit().powi(2);
        (mix(carbonate(0.04, random), silicate_impurity(random), 0.05 * impurity), 0.3 + 0.5 * impurity)
    }),
    family("dolomite or dolomitic limestone", [38.0, 48.0], 10, |random| {
        let base = mix(mix(DOLOMITE, CALCITE, 0.8 * random.unit().powi(2)), LIMESTONE, random.unit().powi(2));
        (mix(base, silicate_impurity(random), 0.04 * random.unit().powi(2)), NO_TREND)
    }),
    family("sandy or siliceous carbonate", [44.0, 58.0], 10, |random| {
        let (sand, lithic) = (random.unit(), random.unit());
        let sandstone = mix(ORTHOQUARTZITE, wacke(random), lithic);
        (mix(carbonate(1.0, random), sandstone, 0.1 + 0.35 * sand), 0.5 * sand + 0.3 * lithic)
    }),
    family("basalt, dolerite or gabbro", [47.0, 58.0], 18, |random| {
        let end = if random.unit() < 0.6 { ALKALI_BASALT } else { PALE_GABBRO };
        (mix(DIABASE, end, random.unit()), NO_TREND)
    }),
    family("andesite, diorite or porphyry", [50.0, 60.0], 10, |random| {
        let end = if random.unit() < 0.5 { DIABASE } else { GRANITE };
        (mix(ANDESITE, end, 0.6 * random.unit()), NO_TREND)
    }),
    family("granite, rhyolite or gneiss", [47.0, 57.0], 15, |random| {
        let granite = match random.between(-0.5, 1.3) {
            towards if towards < 0.0 => mix(GRANITE, ANDESITE, -towards),
            towards => mix(GRANITE, PALE_GRANITE, towards.min(1.0)),
        };
        // Some gneiss was once sand, and some rhyolite is altered to the same chemistry.
        (mix(granite, IZUMI_WACKE, random.unit().powi(3)), NO_TREND)
    }),
    family("quartzite or flint", [42.0, 60.0], 7, |random| {
        let quartzite = mix(FLINT, ORTHOQUARTZITE, random.unit());
        (mix(quartzite, IZUMI_WACKE, 0.2 * random.unit().powi(2)), NO_TREND)
    }),
    family("greywacke or gritstone", [58.0, 72.0], 12, |random| {
        // Sand worn from granite keeps its chemistry, and only its texture tells them apart.
        let source = [GRANITE, GRANITE, mix(GRANITE, ANDESITE, 0.5), ORTHOQUARTZITE][random.index(4)];
        let most = if source == ORTHOQUARTZITE { 0.5 } else { 1.0 };
        let sand = if random.unit() < 0.3 { IZUMI_WACKE } else { wacke(random) };
        (mix(sand, source, most * random.unit().powi(2)), NO_TREND)
    }),
    family("calcined bauxite", [70.0, 85.0], 4, |random| {
        (mix(BAUXITE, CORUNDUM, 0.5 * random.unit()), NO_TREND)
    }),
];

/// The name of [`Rock::family`] after the last of [`FAMILIES`].
pub const BLEND: &str = "a blend of carbonate with other rock";

#[derive(Clone, Debug, PartialEq)]
pub struct Rock {
    /// As a laboratory might report them, closed to 100.
    pub oxides: Oxides,
    /// With the scatter of the test.
    pub psv: f64,
    pub family: usize,
}

/// The standard deviation of the PSV test between laboratories.
pub const TEST_SCATTER: f64 = 1.8;

pub fn simulate(random: &mut Random) -> Rock {
    const BLENDED: f64 = 0.15;
    let mut rock = unblended(pick_family(random), random);
    if rock.family >= CARBONATES && random.unit() < BLENDED / 0.76 {
        let (soft, share) = (unblended(usize::from(random.unit() < 0.25), random), random.between(0.1, 0.9));
        let psv = rock.psv + share * (soft.psv - rock.psv);
        rock = Rock { oxides: mix(rock.oxides, soft.oxides, share), psv, family: FAMILIES.len() };
    }
    Rock { oxides: analysed(rock.oxides, random), psv: rock.psv + TEST_SCATTER * random.normal(), ..rock }
}

fn pick_family(random: &mut Random) -> usize {
    let mut families = FAMILIES.iter().enumerate().flat_map(|(index, family)| vec![index; family.share]);
    families.nth(random.index(100)).expect("the shares add up to 100")
}

fn unblended(index: usize, random: &mut Random) -> Rock {
    let family = &FAMILIES[index];
    let (oxides, trend) = (family.draw)(random);
    let place = (trend + 0.8 * (random.unit() - 0.5)).clamp(0.0, 1.0);
    Rock { oxides: varied(oxides, random), psv: family.psv.min + place * family.psv.span(), family: index }
}

fn mix(base: Oxides, other: Oxides, share: f64) -> Oxides {
    std::array::from_fn(|index| base[index] + share * (other[index] - base[index]))
}

fn carbonate(most_dolomite: f64, random: &mut Random) -> Oxides {
    mix(CALCITE, DOLOMITE, most_dolomite * random.unit().powi(2))
}

fn wacke(random: &mut Random) -> Oxides {
    mix(LITHIC_ARENITE, IZUMI_WACKE, random.unit())
}

fn silicate_impurity(random: &mut Random) -> Oxides {
    mix(mix(ANDESITE, wacke(random), random.unit()), FLINT, random.unit().powi(2))
}

/// Natural spread: wide for minor oxides and narrow for those that make up the rock.
fn varied(mut oxides: Oxides, random: &mut Random) -> Oxides {
    let impurity = 2.0 * random.unit().powi(2);
    for (index, amount) in oxides.iter_mut().enumerate() {
        let (spread, trace) = match index {
            SIO2 | AL2O3 | CAO | CO2 => (0.4, 0.03),
            FE2O3 | MGO => (0.45, 0.05),
            NA2O | K2O | TIO2 => (0.45, 0.02),
            MNO | P2O5 => (0.5, 0.01),
            _ => (1.0, 0.04),
        };
        *amount += impurity * trace * libm::exp(random.normal());
        *amount *= libm::exp(spread / libm::pow(1.0 + *amount, 0.55) * random.normal());
    }
    close(&mut oxides, 100.0);
    oxides
}

/// Laboratory noise, non-detects, and a CO2 that is often estimated from a loss on ignition that holds water.
fn analysed(mut oxides: Oxides, random: &mut Random) -> Oxides {
    if random.unit() < 0.6 {
        let water = 3.0 * random.unit().powi(2);
        oxides[CO2] = oxide::co2_from_loss(oxides[CO2] + water, oxides[CAO], oxides[MGO]);
    }
    // A few rocks hold pyrite or gypsum.
    if random.unit() < 0.05 {
        oxides[SO3] += 1.5 * random.unit();
    }
    let limit = if random.unit() < 0.2 { 0.1 } else { DETECTION_LIMIT };
    for amount in &mut oxides {
        *amount += (0.01 * *amount + 0.02) * random.normal();
        if *amount < limit {
            *amount = NON_DETECT_SHARE * limit;
        }
    }
    close(&mut oxides, 100.0);
    oxides
}
