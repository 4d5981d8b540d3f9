"""How to go about each step. The rule writer takes one variant a month."""

from pecule.budget.plan.steps import Reason
from pecule.ledger import categories

CUT_TIPS = {
    categories.DINING.name: (
        "Gardez les sorties qui comptent, et remplacez d’abord les livraisons et les déjeuners pris sur le pouce.",
        "Choisissez vos sorties en début de mois, et emportez votre déjeuner un ou deux jours par semaine.",
    ),
    categories.GROCERIES.name: (
        "Prévoyez les menus de la semaine et faites vos courses avec une liste, en une seule fois.",
        "Comparez les prix au kilo et finissez ce qui reste dans les placards avant de racheter.",
    ),
    categories.TRANSPORT.name: (
        "Regroupez vos déplacements, et vérifiez ce que votre employeur peut prendre en charge.",
        "Voyez si un abonnement ou le covoiturage reviendrait moins cher sur vos trajets réguliers.",
    ),
    categories.TELECOM.name: (
        "Comparez votre forfait à votre consommation réelle, et retirez les options inutilisées.",
        "Demandez à votre opérateur son offre du moment : elle est souvent moins chère qu’un ancien contrat.",
    ),
    categories.SUBSCRIPTIONS.name: (
        "Faites la liste de vos abonnements, et suspendez celui qui vous sert le moins.",
        "Alternez les plateformes d’un mois à l’autre plutôt que d’en cumuler plusieurs.",
    ),
    categories.LEISURE.name: (
        "Réservez ce budget à ce qui vous fait le plus plaisir, et alternez avec des sorties gratuites.",
        "Pensez à la médiathèque, aux tarifs réduits et aux offres de votre comité d’entreprise.",
    ),
    categories.TRAVEL.name: (
        "Fixez le budget du prochain séjour avant de choisir la destination.",
        "Réservez tôt et restez souple sur les dates : c’est là que se fait l’écart de prix.",
    ),
    categories.CLOTHING.name: (
        "Faites le tour de votre penderie avant d’acheter, et regardez d’abord la seconde main.",
        "Notez les pièces qui vous manquent vraiment, et tenez-vous à cette liste, même en promotion.",
    ),
    categories.ELECTRONICS.name: ("Avant de remplacer un appareil, chiffrez la réparation ou le reconditionné.",),
    categories.HOME_DECOR.name: ("Menez un seul projet à la fois, et empruntez l’outillage au lieu de l’acheter.",),
    categories.GIFTS.name: ("Listez les occasions à venir, avec un montant pour chacune.",),
    categories.BEAUTY.name: ("Espacez un peu les rendez-vous, et terminez vos produits avant d’en racheter.",),
    categories.TOBACCO_AND_BETS.name: ("Fixez-vous une somme par semaine, et arrêtez-vous quand elle est dépensée.",),
    categories.TAXIS.name: ("Réservez le taxi aux trajets sans autre solution, tard le soir par exemple.",),
    categories.SHOPPING.name: (
        "Laissez passer deux jours avant tout achat imprévu : beaucoup ne résistent pas à l’attente.",
        "Retirez votre carte des sites marchands et coupez leurs notifications.",
    ),
}
GENERAL_CUT_TIPS = (
    "Divisez cette somme en enveloppes hebdomadaires : un écart se voit tout de suite.",
    "Relisez votre dernier relevé, et commencez par les achats que vous ne referiez pas.",
    "Faites le point le 15 du mois, quand il est encore temps de lever le pied.",
)
TIPS = {
    Reason.HOLD: (
        "Une alerte dans l’application de votre banque vous préviendra à l’approche de ce montant.",
        "Un point à la mi-mois suffit pour garder le cap.",
        "Si une semaine déborde, compensez sur la suivante.",
    ),
    Reason.ONE_OFF: ("Gardez cette réserve à l’écart du compte courant : la dépense ne pèsera plus sur un seul mois.",),
    Reason.SAVE: (
        "Placez-le juste après l’arrivée de vos revenus. Si vous en avez déjà un, il suffit de l’ajuster.",
        "Ce qui quitte le compte en début de mois ne se dépense pas. Ce montant inclut vos virements actuels.",
    ),
    Reason.NO_INCOME: (
        "Un versement décalé ou un compte oublié suffit à fausser le mois. Sinon, la CAF et France Travail "
        "peuvent vous dire sans attendre à quelles aides vous avez droit.",
    ),
    Reason.INCOME_FELL: (
        "Si la baisse doit durer, signalez-la à la CAF et aux impôts : vos aides et votre prélèvement à la source "
        "seront peut-être revus.",
    ),
    Reason.GET_HELP: (
        "D’ici là, payez d’abord le logement et l’énergie, et demandez un délai avant tout impayé. "
        "La Banque de France vous oriente au 34 14.",
    ),
    Reason.FIXED_COSTS: (
        "Commencez par l’énergie, les assurances et le téléphone : ils se renégocient sans rien changer au quotidien.",
        "Après un an, une assurance auto ou habitation se résilie à tout moment : comparez à garanties égales.",
    ),
    Reason.DETAIL: ("Avec ce détail, ou votre relevé bancaire, le prochain plan dira précisément où agir.",),
    Reason.EMERGENCY_FUND: (
        "C’est un repère, à atteindre à votre rythme, sur un compte où l’argent reste disponible.",
        "Si elle est déjà constituée, donnez un nom et une date à votre prochain projet.",
    ),
}
