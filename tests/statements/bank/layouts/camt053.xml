<?xml version="1.0" encoding="UTF-8"?>
<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.08"><BkToCstmrStmt><Stmt>
<FrToDt><FrDtTm>2026-09-01T00:00:00+02:00</FrDtTm><ToDtTm>2026-09-30T23:59:59+02:00</ToDtTm></FrToDt>
<Acct><Id><IBAN>FR7600000111112222233333444</IBAN></Id></Acct>
<Bal><Tp><CdOrPrtry><Cd>CLBD</Cd></CdOrPrtry></Tp><Amt Ccy="EUR">2807.90</Amt><CdtDbtInd>CRDT</CdtDbtInd><Dt><Dt>2026-09-30</Dt></Dt></Bal>
<Ntry><Amt Ccy="EUR">42.10</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts><Cd>BOOK</Cd></Sts><BookgDt><DtTm>2026-09-14T00:30:00+02:00</DtTm></BookgDt>
<NtryDtls><TxDtls><Amt Ccy="EUR">40.00</Amt><RltdPties><Dbtr><Pty><Nm>Camille Leroux</Nm></Pty></Dbtr><Cdtr><Pty><Nm>Biocoop</Nm></Pty></Cdtr></RltdPties></TxDtls>
<TxDtls><Amt Ccy="EUR">2.10</Amt></TxDtls></NtryDtls></Ntry>
<Ntry><Amt Ccy="EUR">1850.00</Amt><CdtDbtInd>CRDT</CdtDbtInd><Sts><Cd>BOOK</Cd></Sts><BookgDt><Dt>2026-09-25</Dt></BookgDt>
<NtryDtls><TxDtls><RltdPties><Dbtr><Pty><Nm>Atelier Morvan</Nm></Pty></Dbtr></RltdPties><RmtInf><Ustrd>Paie</Ustrd></RmtInf></TxDtls></NtryDtls></Ntry>
<Ntry><Amt Ccy="EUR">2.00</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts><Cd>PDNG</Cd></Sts><ValDt><Dt>2026-09-30</Dt></ValDt></Ntry>
</Stmt></BkToCstmrStmt></Document>
