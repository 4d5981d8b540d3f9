import datetime as dt
from collections import Counter
from decimal import Decimal

import pytest

from pecule.ledger.categories import CATEGORIES, recognise
from pecule.ledger.categorising.categorise import categorise
from pecule.ledger.categorising.table import table
from pecule.ledger.transactions import Transaction


def category(label, amount=-20, filed=()):
    return categorise(Transaction(dt.date(2026, 3, 2), Decimal(amount), label, "", filed)).category.name


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("FACTURE CARTE DU 030326 MONOPRIX2341 CARTE 4974XXXXXXXX4821", "Courses"),
        ("CB INTERMARC 02/03", "Courses"),
        ("CB CARREFOURMASSY", "Courses"),
        ("CB MC DONALD S", "Restaurants"),
        ("PAYPAL *UBEREATS 4029357733", "Restaurants"),
        ("CB UBER *TRIP", "Taxis et VTC"),
        ("SUMUP *BOULANGERIE DU PARC", "Courses"),
        ("CB GRAIN D OR BOULANGER", "Courses"),
        ("CB BOULANGER LYON", "High-tech"),
        ("CB PHARMACIE DU CARREFOUR", "Santé"),
        ("CB AUCHAN CARBURANT", "Transport"),
        ("CB RESTAURANT LA STATION", "Restaurants"),
        ("PRLV CARREFOUR BANQUE", "Crédits"),
        ("CB TOTALENERGIES", "Transport"),
        ("PRLV SEPA TOTALENERGIES", "Énergie et eau"),
        ("PRLV SEPA ORANGE", "Téléphone et internet"),
        ("PRLV SEPA ORANGE BLEUE", "Loisirs"),
        ("PRLV SEPA SGC DE MORLAIX", "Factures diverses"),
        ("CB ZORG ORANGE", "Non classé"),
        ("CB ZORG BAR LE DUC", "Non classé"),
        ("PAIEMENT PSC 0503 REZE ACTION CARTE 4821", "Shopping"),
        ("PAIEMENT CB 0503 ORANGE ZARA CARTE 4821", "Vêtements"),
        ("VIR MME LECLERC", "Non classé"),
        ("VIR PAUL DURAND", "Non classé"),
        ("VIR SCI DES FLEURS LOYER", "Logement"),
        ("PRLV AXA ASSURANCE VIE", "Épargne"),
        ("PRLV CAISSE D EPARGNE ZORG", "Non classé"),
        ("FRAIS REJET PRLV EDF", "Frais bancaires"),
        ("VIR SALAIRE NOUNOU", "Enfants et études"),
        ("RETRAIT DAB CARREFOUR", "Retraits"),
        ("CB LIBRAIRIE LE LIVRET", "Loisirs"),
        ("CB LIDL DEBIT DIFFERE", "Courses"),
        ("CB TRADE REPUBLIC", "Épargne"),
        ("To Marie Picard", "Non classé"),
        ("Marie Blachère", "Courses"),
        ("", "Non classé"),
        ("CB ADEO*LEROY MERL", "Maison et déco"),
        ("CB DECAT 0456", "Loisirs"),
        ("ACHAT CB NETFLIX.COM 16.11.26 CARTE NUMERO 418", "Abonnements"),
        ("NETFLIX.COM CARTE 418", "Abonnements"),
        ("FACTURE CARTE DU 030326 TOTAL CARTE 4974XXXXXXXX4821", "Transport"),
        ("CARTE 02/03/26 PRIMEUR TOUT FRAIS CB*4821", "Courses"),
        ("CB LIDLNANTES", "Courses"),
        ("CB GRANDE EPICER", "Courses"),
        ("CB ZORGADIS", "Courses"),
        ("CB C & A", "Vêtements"),
        ("PRLV CA ZORG", "Non classé"),
        ("PRLV PayPal (Europe) S.a r.l. et Cie, S.C.A.", "Non classé"),
        ("PRLV PAYPAL EUROPE S C A", "Non classé"),
        ("VIR MME ZORG STUDIO", "Logement"),
        ("VIR MME BOUCHER", "Non classé"),
        ("VIR M BARBIER", "Non classé"),
        ("CB RYANAIR224Z7XK1", "Voyages"),
        ("CB C&A0412", "Vêtements"),
        ("CB STAR KEBAB", "Restaurants"),
        ("CB MINI GOLF", "Loisirs"),
        ("CB LE MATCH", "Non classé"),
        ("CB GEANT CARBURANT", "Transport"),
        ("CB ZORG MACON", "Non classé"),
        ("VIR POUR: ZORG MOTIF: IKEA", "Non classé"),
        ("PRLV URSSAF RHONE ALPES PAJEMPLOI", "Enfants et études"),
        ("CARTE X1234 ZORG 25,00 EUR COMMERCE ELECTRONIQUE", "Non classé"),
        ("CB RESTO U", "Enfants et études"),
        ("PRLV SEPA ELIOR", "Enfants et études"),
        ("CB OKAIDI 0412", "Vêtements de base"),
        ("CB KIABI", "Vêtements"),
        ("CB LE GARAGE BAR", "Restaurants"),
        ("CB LE GARAGE DU BAR", "Transport"),
        ("CB LE VERGER HOTEL", "Voyages"),
        ("CB LA PHARMACIE HOTEL DE VILLE PARC", "Santé"),
        ("CB HOTEL DIEU", "Santé"),
        ("CB PARI MUTUEL URBAIN", "Tabac et paris"),
        ("CB CASINO DE ZORG", "Tabac et paris"),
        ("CB PETIT CASINO DE ZORG", "Courses"),
        ("PAIEMENT CB 0503 ECOLE VALENTI DECATHLON CARTE 4821", "Loisirs"),
        ("PAIEMENT CB 0503 CHAUSSAN SUPER U CARTE 4821", "Courses"),
        ("PAIEMENT CB 0503 BOULANGERIE ZORG CARTE 4821", "Courses"),
        ("CB ZORG FLEURY", "Non classé"),
        ("CB MOHAMED ZORG", "Non classé"),
        ("CB ZORG PRESIDENT", "Non classé"),
        ("CB LABORDE", "Non classé"),
        ("CB LABORATOIRE ZORG", "Santé"),
        ("CB PHIEDUCENTRE", "Santé"),
        ("CB CENTRE E LECLE", "Courses"),
        ("CB LECLERC CAFETERIA", "Restaurants"),
        ("CB PSP*ACTION", "Shopping"),
        ("CB INTER ZORG", "Courses"),
        ("PAIEMENT CB 0503 BREST INTER ZORG CARTE 4821", "Courses"),
        ("CB ZORG INTER", "Non classé"),
        ("CB INTER ZORG BIKE", "Loisirs"),
        ("VIR INTER ZORG", "Non classé"),
        ("CB CH ZORG", "Santé"),
        ("CB CH TI ZORG", "Non classé"),
        ("CB M CH ZORG", "Non classé"),
        ("PRLV SEPA MUT ZORG", "Santé"),
        ("PRLV SEPA LOGIS ZORG", "Logement"),
        ("CB LOGIS ZORG", "Voyages"),
        ("CB CONTROLE TECHNIQ", "Transport"),
        ("CB ZORGLUB MAISON", "Non classé"),
        ("CB ZORG NOISY LE GRAND", "Non classé"),
        ("CB ZORGLUB BLANC", "Non classé"),
        ("CB ZORG INTERNATIONAL", "Non classé"),
        ("CB ZORG MALAKOFF", "Non classé"),
        ("CB TRANSAVIAQ4ZZ7B", "Voyages"),
        ("CB CLINIQUE ESTHETIQUE ZORG", "Beauté"),
        ("PRLV CARDIF ASSURANCE VIE EMPRUNTEUR", "Assurances"),
    ],
)
def test_money_out(label, expected):
    assert category(label) == expected


@pytest.mark.parametrize(
    ("label", "amount", "expected"),
    [
        ("VIR CARREFOUR SALAIRE", 1600, "Revenus"),
        ("VIR SEPA SNCF", 2100, "Revenus"),
        ("VIR CHU DE NANTES", 2100, "Revenus"),
        ("VIR DRFIP REMUNERATION", 2100, "Revenus"),
        ("VIR CAF DE PARIS", 180, "Revenus"),
        ("VIR M MARTIN LOYER", 700, "Revenus"),
        ("VIR CPAM 44", 19, "Santé"),
        ("VIR APREVA", 19, "Santé"),
        ("VIR C.P.A.M. BREST", 19, "Santé"),
        ("VIR RECU 123 DE: FRANFINANCE", 600, "Capital emprunté"),
        ("VIR CPAM 44 INDEMNITES JOURNALIERES", 300, "Revenus"),
        ("VIR DGFIP REMB IMPOT", 900, "Impôts"),
        ("REJET PRLV EDF", 84, "Énergie et eau"),
        ("VIR DE LIVRET A", 300, "Épargne"),
        ("DEBLOCAGE PRET 1234", 9000, "Capital emprunté"),
    ],
)
def test_money_in(label, amount, expected):
    assert category(label, amount) == expected


@pytest.mark.parametrize(
    ("label", "amount", "filed", "expected"),
    [
        ("CB CARREFOUR", -20, ("Auto & Transports", "Carburant"), "Transport"),
        ("CB ZORG", -20, ("Alimentation", "Restaurant"), "Restaurants"),
        ("CB ZORG", -20, ("Loisirs & Sorties", "Autres"), "Loisirs"),
        ("CB ZORG", -20, ("Abonnements",), "Abonnements"),
        ("PRLV FREE MOBILE", -20, ("Abonnements",), "Téléphone et internet"),
        ("CB NETFLIX", -20, ("Abonnements & téléphonie",), "Abonnements"),
        ("CB MCDO", -20, ("Alimentation & Restau.",), "Restaurants"),
        ("CB LIDL", -20, ("Divers", "À catégoriser"), "Courses"),
        ("VIR ZORG", -20, ("Retraits, Chq. et Vir.", "Virements"), "Non classé"),
        ("CB ZORG", -20, ("Carte de crédit",), "Non classé"),
        ("LIDL", -20, ("CASH",), "Courses"),
        ("ZORG", -20, ("Retraits cash",), "Retraits"),
        ("VIR LIVRET A", -20, ("Virements internes",), "Épargne"),
        ("VIR ZORG", -20, ("Virements internes", "Livret A"), "Épargne"),
        ("VIR ZORG", 700, ("Entrées d'argent", "Loyers reçus"), "Revenus"),
        ("VIR ZORG", 20, ("Entrées d'argent", "Remboursements"), "Non classé"),
        ("VIR CPAM", 20, ("Virements reçus",), "Santé"),
        ("VIR ZORG", 20, ("Entrées d'argent", "Virements internes"), "Virements internes"),
        ("ZORG", -20, ("Banque", "Débit mensuel carte"), "Relevés de carte"),
        ("ZORG", -20, ("Prêt-à-porter",), "Vêtements"),
        ("VIR ZORG", 900, ("Impôts & Taxes", "Impôts sur le revenu"), "Impôts"),
        ("ZORG", 20, ("Santé", "Pharmacie"), "Santé"),
    ],
)
def test_banks_category_comes_before_the_table_unless_it_is_vague(label, amount, filed, expected):
    assert category(label, amount, filed) == expected


@pytest.mark.parametrize(
    ("label", "name", "basis", "is_person"),
    [
        ("CB ADEO*LEROY MERL 12/03", "Leroy Merlin", "merchant", False),
        ("VIR PERM MME KERBRAT JOSETTE STUDIO", "Josette Kerbrat", "guess", True),
        ("VIR SCI JEAN JAURES", "Sci Jean Jaures", "merchant", False),
        ("Le Zorg | CARTE 08/02/26 LE ZORG CB*1234", "Le Zorg", "unknown", False),
        ("PRLV SEPA PayPal (Europe) S.a r.l. et Cie, S.C.A.", "Paypal", "unknown", False),
        ("CB DECAT 0456", "Decathlon", "merchant", False),
        ("PAIEMENT PSC 1302 LYON ZORG CARTE 4821 GIR123456789012345", "Zorg", "unknown", False),
        ("3 PAIEMENTS 1302 LYON ZORG CARTE 4821 GIL123456789012345", "Zorg", "unknown", False),
        ("VIR INST MLE ZORG BLUB VIR DE MLE ZORG BLUB", "Zorg Blub", "unknown", True),
        ("VIR C P A M VESOUL", "Assurance Maladie", "merchant", False),
        ("VIR SEPA EMIS /MOTIF BLIP BLUB /BEN ODILE ZORG /REFDO 12345", "Odile Zorg", "unknown", True),
        ("VIR INST MARIA DA ZORG", "Maria Da Zorg", "unknown", True),
        ("CB L ATELIER DU ZORG", "L'Atelier du Zorg", "unknown", False),
        ("CB MAC DONALD S", "McDonald's", "merchant", False),
        ("VIR INST RE 123456789012 WERO DE: HUGO ZORG MOTIF: blip", "Hugo Zorg", "unknown", True),
        ("VIR SEPA DRFIP BRETAGNE", "DRFiP", "merchant", False),
        ("CB INTER ZORG", "Inter Zorg", "guess", False),
        ("CHEQUE 1234567", "Chèque", "unknown", False),
    ],
)
def test_a_row_has_a_readable_payee_and_a_basis(label, name, basis, is_person):
    entry = categorise(Transaction(dt.date(2026, 3, 2), Decimal(-20), label))
    assert (entry.payee_name, entry.basis, entry.is_person) == (name, basis, is_person)


def test_no_spelling_is_in_the_table_twice():
    assert [key for key, times in Counter(key for key, _ in table()).items() if times > 1] == []


def test_a_month_s_category_names_are_recognised_when_it_comes_back_for_advice():
    assert [recognise(known.name) for known in CATEGORIES] == list(CATEGORIES)


@pytest.mark.parametrize(("filed", "is_doubtful"), [("Loisirs", True), ("Carburant", False)])
def test_a_bank_s_category_is_doubtful_when_the_brand_is_of_another_bucket(filed, is_doubtful):
    entry = categorise(Transaction(dt.date(2026, 3, 2), Decimal(-20), "CB LIDL", "", (filed,)))
    assert (entry.basis, entry.is_doubtful) == ("bank", is_doubtful)


@pytest.mark.parametrize(("label", "is_doubtful"), [("VIR SEPA PICARD YSEULT", True), ("CB PICARD", False)])
def test_a_large_transfer_to_a_shop_s_name_is_doubtful(label, is_doubtful):
    assert categorise(Transaction(dt.date(2026, 3, 2), Decimal(-600), label)).is_doubtful == is_doubtful
