"""The household categories, and what a free-text name means."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from pecule.text import fold

Bucket = Literal["income", "core", "choice", "compound", "excluded"]


@dataclass(frozen=True, slots=True)
class Category:
    name: str
    bucket: Bucket
    # Folded words and phrases, French and English, that name the category.
    synonyms: str
    # Whether a plan may ask a household to spend less on it.
    reducible: bool = False


# Spending whose nature is not known: it counts as choice, and is never cut.
UNKNOWN = Category("Non classé", "choice", "non classe, a categoriser, non categorise, uncategorized, uncategorised")
CASH = Category("Retraits", "choice", "retrait, espece, cash, atm, withdrawal")

HOUSING = Category(
    "Logement",
    "core",
    "logement, loyer, rent, housing, copropriete, syndic, charges locatives, habitation, residence",
)
LOANS = Category(
    "Crédits",
    "core",
    "credit, pret, emprunt, hypotheque, dette, mensualite, loan, mortgage, debt, leasing, loa, lld, repayment",
)
TAXES = Category("Impôts", "core", "impot, taxe, tax, urssaf, amende, cotisations sociales, fisc")
HEALTH = Category(
    "Santé",
    "core",
    "sante, pharmacie, medecin, dentiste, mutuelle, optique, opticien, hopital, medicament, soins medicaux, "
    "medical, medicaux, kine, psy, psychologue, health, healthcare, pharmacy, doctor, dentist, dental, therapy, "
    "medicine, veterinaire, vet, assurance sante, health insurance, assurance maladie",
)
CHILDREN = Category(
    "Enfants et études",
    "core",
    "enfant, creche, nounou, garde, cantine, scolarite, scolaire, ecole, etude, education, pension alimentaire, "
    "restauration scolaire, childcare, daycare, school, tuition, kid, children, child support, alimony",
)
INSURANCE = Category("Assurances", "core", "assurance, insurance, prevoyance, assurance habitation, home insurance")
UTILITIES = Category(
    "Énergie et eau",
    "core",
    "energie, electricite, gaz, eau, chauffage, fioul, utility, utilities, electricity, electric, water, heating, "
    "energy",
)
TELECOM = Category(
    "Téléphone et internet",
    "core",
    "telephone, telephonie, internet, mobile, forfait mobile, telecom, fibre, phone, broadband",
    reducible=True,
)
GROCERIES = Category(
    "Courses",
    "core",
    "courses, alimentation, supermarche, epicerie, nourriture, boulangerie, hypermarche, grocery, groceries, "
    "supermarket, food",
    reducible=True,
)
TRANSPORT = Category(
    "Transport",
    "core",
    "transport, transportation, carburant, essence, gazole, voiture, auto, peage, parking, stationnement, train, "
    "metro, bus, navigo, fuel, petrol, gasoline, car, commute, commuting, transit",
    reducible=True,
)
BANK_FEES = Category(
    "Frais bancaires",
    "core",
    "frais bancaires, services bancaires, incidents de paiement, agios, bank fees, bank charges",
)
BASIC_CLOTHING = Category("Vêtements de base", "core", "vetements de base, basic clothing")
ERRANDS = Category("Services et démarches", "core", "services et demarches, frais postaux, pressing, notaire, postage")
# A direct debit or a regular payment to a payee that is not known: most are insurance, energy, rent or school.
BILLS = Category("Factures diverses", "core", "factures diverses")

DINING = Category(
    "Restaurants",
    "choice",
    "restaurant, restauration, resto, restau, fast food, cafe, bar, livraison de repas, uber eats, deliveroo, "
    "dining, eating out, takeaway, takeout, coffee, food delivery, pub",
    reducible=True,
)
LEISURE = Category(
    "Loisirs",
    "choice",
    "loisir, sortie, divertissement, cinema, concert, spectacle, culture, sport, jeu, jeux, livre, hobby, hobbies, "
    "entertainment, leisure, game, gaming, gym, fitness, book, movie, fun, going out, nightlife",
    reducible=True,
)
TRAVEL = Category(
    "Voyages",
    "choice",
    "voyage, vacances, hotel, hebergement, week end, weekend, avion, travel, holiday, vacation, flight, trip",
    reducible=True,
)
SUBSCRIPTIONS = Category(
    "Abonnements",
    "choice",
    "abonnement, streaming, netflix, spotify, subscription, cable satellite",
    reducible=True,
)
CLOTHING = Category(
    "Vêtements",
    "choice",
    "vetement, pret a porter, habillement, chaussure, mode, clothing, clothes, shoe, fashion",
    reducible=True,
)
ELECTRONICS = Category(
    "High-tech",
    "choice",
    "high tech, electronique, informatique, multimedia, electronic, gadget, tech",
    reducible=True,
)
HOME_DECOR = Category(
    "Maison et déco",
    "choice",
    "deco, decoration, ameublement, meuble, bricolage, jardin, jardinage, decor, furniture, diy, garden",
    reducible=True,
)
GIFTS = Category("Cadeaux et dons", "choice", "cadeau, cadeaux, don, gift, donation, charity", reducible=True)
BEAUTY = Category(
    "Beauté",
    "choice",
    "beaute, coiffeur, cosmetique, esthetique, parfumerie, beauty, hairdresser",
    reducible=True,
)
TOBACCO_AND_BETS = Category(
    "Tabac et paris",
    "choice",
    "tabac, cigarette, paris sportifs, loto, alcool, tobacco, gambling, alcohol",
    reducible=True,
)
TAXIS = Category("Taxis et VTC", "choice", "taxi, vtc, uber, rideshare", reducible=True)
PETS = Category("Animaux", "choice", "animaux, animalerie, pets")
SHOPPING = Category("Shopping", "choice", "shopping, achats en ligne, amazon", reducible=True)
# Small sums sent to friends and family, less those that they pay back.
FRIENDS = Category("Entre proches", "choice", "entre proches, entre amis")

SAVINGS = Category(
    "Épargne",
    "compound",
    "epargne, livret, ldds, lep, pel, pea, assurance vie, placement, investissement, bourse, saving, investment, "
    "retirement",
)
INCOME = Category("Revenus", "income", "revenu, salaire, entrees d argent, income, salary, paycheck, wage")
OWN_TRANSFERS = Category(
    "Virements internes", "excluded", "virements internes, mouvements internes, transferts internes, internal transfer"
)
CARD_REPAYMENTS = Category("Relevés de carte", "excluded", "releves de carte")
BORROWED = Category("Capital emprunté", "excluded", "capital emprunte")

CATEGORIES = (
    *(HOUSING, LOANS, TAXES, HEALTH, CHILDREN, INSURANCE, UTILITIES, TELECOM, GROCERIES, TRANSPORT),
    *(BANK_FEES, BASIC_CLOTHING, DINING, LEISURE, TRAVEL, SUBSCRIPTIONS, CLOTHING, ELECTRONICS, HOME_DECOR),
    *(GIFTS, BEAUTY, TOBACCO_AND_BETS, TAXIS, SHOPPING, CASH, UNKNOWN, SAVINGS, INCOME, OWN_TRANSFERS),
    *(ERRANDS, PETS, CARD_REPAYMENTS, BORROWED, BILLS, FRIENDS),
)


@lru_cache(maxsize=2048)
def recognise(name: str) -> Category | None:
    """The category that a French or English name stands for, or None.

    A name that fits several takes the one that is safest to get wrong: « Crédit voyage » is a loan
    before it is a trip, and « Abonnement Navigo » is transport before it is a subscription.
    """
    words = _singular(fold(name))
    found = [phrase for phrase in _phrases() if phrase in words]
    fullest = [phrase for phrase in found if not any(phrase != other and phrase in other for other in found)]
    return min((_phrases()[phrase] for phrase in fullest), key=_caution, default=None)


def _caution(category: Category) -> tuple[bool, bool]:
    return category.reducible, category.bucket != "core"


def _singular(words: str) -> str:
    return f" {' '.join(word.removesuffix('s') if word != 'courses' else word for word in words.split())} "


@cache
def _phrases() -> dict[str, Category]:
    return {_singular(phrase): category for category in CATEGORIES for phrase in category.synonyms.split(", ")}
