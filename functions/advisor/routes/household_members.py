from advisor.route import Route

ROUTES: list[Route] = []
