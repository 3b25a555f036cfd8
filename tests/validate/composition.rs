use stonegauge::learn::numeric::dot;
use stonegauge::quantity::composition::{
    Balance, basis, close, coordinates, from_coordinates, replace_zeros,
};
use stonegauge::random::Random;

use crate::support::{assert_near, recorded};

fn basis_of(parts: usize) -> Vec<Balance> {
    basis(&vec!["part"; parts])
}

#[test]
fn closure_keeps_ratios_and_zeros_become_non_detects() {
    let mut parts = [30.0, 0.0, 10.0];
    close(&mut parts, 100.0);
    assert_eq!(parts, [75.0, 0.0, 25.0]);
    replace_zeros(&mut parts, 2.0);
    assert_eq!(parts, [75.0, 1.3, 25.0]);
}

#[test]
fn a_balance_is_equation_3_of_the_psv_paper() {
    let balance =
        Balance { name: "b".into(), label: "b".into(), numerator: vec![0], denominator: vec![1, 2] };
    assert_near(
        coordinates(&[balance], &[60.0, 4.0, 9.0, 27.0])[0],
        (2.0_f64 / 3.0).sqrt() * 10_f64.ln(),
        1e-14,
    );
}

#[test]
fn a_basis_is_orthonormal_and_blind_to_the_total() {
    for parts in 2..=13 {
        let contrast = |balance: &Balance| -> Vec<f64> {
            let unit = |part: usize| (0..parts).map(|at| f64::from(at == part)).collect::<Vec<_>>();
            (0..parts).map(|part| balance.of_logs(&unit(part))).collect()
        };
        let contrasts: Vec<Vec<f64>> = basis_of(parts).iter().map(contrast).collect();
        assert_eq!(contrasts.len(), parts - 1);
        for (i, a) in contrasts.iter().enumerate() {
            assert_near(a.iter().sum(), 0.0, 1e-14);
            contrasts.iter().enumerate().for_each(|(j, b)| assert_near(dot(a, b), f64::from(i == j), 1e-14));
        }
    }
}

#[test]
fn distances_match_scipys_helmert_basis() {
    let [a, b] =
        recorded::<[Vec<f64>; 2]>("/composition/parts").map(|parts| coordinates(&basis_of(12), &parts));
    let gap: Vec<f64> = a.iter().zip(b).map(|(a, b)| a - b).collect();
    assert_near(dot(&gap, &gap).sqrt(), recorded("/composition/distance"), 1e-12);
}

#[test]
fn coordinates_lead_back_to_the_closed_composition() {
    let mut random = Random::new(1);
    for count in (2..=13).cycle().take(120) {
        let mut parts: Vec<f64> = (0..count).map(|_| (3.0 * random.normal()).exp()).collect();
        let back = from_coordinates(&basis_of(count), &coordinates(&basis_of(count), &parts), 100.0);
        close(&mut parts, 100.0);
        back.iter().zip(parts).for_each(|(&found, part)| assert_near(found, part, 1e-12 * part));
    }
}
